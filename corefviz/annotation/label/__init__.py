"""Label: asking about the links that active learning chooses, and training a resolver on them."""
