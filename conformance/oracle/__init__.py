"""What a call must give, and the assembling of calls into a case that says so."""
