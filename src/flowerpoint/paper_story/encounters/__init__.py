"""Fight files, and the staging, tuning and vetting of a fight."""
