from tests.publish.conftest import site  # noqa: F401
from tests.web.public.conftest import drawn  # noqa: F401
