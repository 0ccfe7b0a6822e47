"""The config's models, the single source of its defaults, checks and reference; and the settings that follow."""
