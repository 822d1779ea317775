"""The typed model of a study's config, which holds every default."""
