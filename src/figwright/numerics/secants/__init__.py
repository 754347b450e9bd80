"""What holds for almost every tensor of a format: dimensions, generic ranks and uniqueness."""
