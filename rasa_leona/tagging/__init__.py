"""From text to entities, without torch."""
