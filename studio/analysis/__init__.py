"""Tables, findings, charts and reports on a workspace's difficulty, and its calibration on plays."""
