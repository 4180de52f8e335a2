import importlib.util

# The region cannot even be imported where lummao has no wheel.
NEED_LUMMAO = [f"test_{name}.py" for name in ("language", "limits", "network", "region", "viewer")]
collect_ignore = [] if importlib.util.find_spec("lummao") else NEED_LUMMAO
