op: CountUpTo
summary: Add one to a scalar tensor, in its own storage, unless it has reached limit; return its previous value.
extends: limited(ref)
