import importlib.util

# The region cannot even be imported where lummao has no wheel.
NEED_LUMMAO = ["test_limits.py", "test_network.py", "test_region.py", "test_language.py"]
collect_ignore = [] if importlib.util.find_spec("lummao") else NEED_LUMMAO
