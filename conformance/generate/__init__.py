"""Which cases to try: choices, draws, mutations, and the plan that orders them."""
