//! Plans that play through incoming cookies.
