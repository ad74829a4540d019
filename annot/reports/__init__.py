"""What leaves a campaign: tables, exports and the data sheet."""
