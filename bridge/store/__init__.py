"""What the bridge keeps: SQLite by default, PostgreSQL where several processes serve."""
