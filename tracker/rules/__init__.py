"""The rules: frozen data and pure functions. No Qt, no SQL, no I/O."""
