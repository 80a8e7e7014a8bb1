# A function from -1 to 1. The larger a plain element, the nearer to an end it lands.
extends: domain
draw:
  inside: where(abs(plain) > 1, sign(plain) - 1 / plain, plain)
