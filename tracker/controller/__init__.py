"""A fight being run, without Qt. Commands go in with an actor; changes and views come out."""
