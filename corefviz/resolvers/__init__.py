"""Four small English coreference resolvers, whose outputs the demo combines."""
