"""The dashboard: a workspace, and a folder for each tab."""
