"""Many statements as independent jobs: on one executor, resumable, and saved as JSON."""
