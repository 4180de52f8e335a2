"""A venue's whole evening, as the kill, cluster and lossy trials play it, and its audit."""
