"""What a host takes in-world."""
