"""From a spec to cases: choices, drafts of calls, what each call must do, and the order to try them in."""
