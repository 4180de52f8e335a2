"""Mario SNL's rules. `engine` takes the commands; each other file is a part of the rule book."""
