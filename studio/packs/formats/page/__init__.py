"""The tester page: one HTML file that plays a pack. Its script is the modules here, joined at export."""
