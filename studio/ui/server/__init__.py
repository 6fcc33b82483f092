"""What the studio adds to the servers that show it, JupyterLab and Voilà."""
