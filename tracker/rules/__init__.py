"""The rules: pure functions, a module for each chapter. No Qt, no SQL, no I/O."""
