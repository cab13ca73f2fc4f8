"""What the person who hosts the bot uses: settings, logs, the process, checks and backups."""
