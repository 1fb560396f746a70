//! Steers a run past dead boards and toward quick ones.
