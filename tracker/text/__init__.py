"""Events into sentences, in the language of the reader."""
