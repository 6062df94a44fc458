"""Review: asking where the systems disagree, and learning from the answers whom to trust."""
