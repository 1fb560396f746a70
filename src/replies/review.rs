//! What a player's buttons did.
