"""Many ensembles with a key, from few: real resolvers, and seeded imitations of others."""
