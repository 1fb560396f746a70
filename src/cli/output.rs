//! Writing to standard output and standard error.
