"""The checks of `rasa-leona check`."""
