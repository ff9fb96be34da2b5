"""The campaign wiki: each map's notes, and the vault that several maps share."""
