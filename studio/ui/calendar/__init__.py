"""The calendar screen: the month, the review queue, the health report, the weekday table and the trash."""
