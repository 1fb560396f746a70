//! Finds and proves the best plans for a board.
