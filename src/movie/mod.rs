//! Emulators' movies and pad input.
