from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# These notebooks are fixtures, which nbval must leave alone.
collect_ignore_glob = ["*.ipynb"]
