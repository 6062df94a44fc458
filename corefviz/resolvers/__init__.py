"""Small English coreference resolvers, whose outputs the demo combines."""
