//! What a player's buttons did, and where they lost frames.
