"""How many decompositions a general tensor of a format has, found by computing them."""
