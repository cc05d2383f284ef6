"""What runs roles. `referee` is the way in."""
