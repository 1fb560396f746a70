//! The solved boards: every board that the game can deal.
