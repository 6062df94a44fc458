"""What the resolvers know of English: word lists, and guesses at word classes."""
