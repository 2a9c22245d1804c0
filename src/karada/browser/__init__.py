"""The page with no server: its function runs in the browser, on Pyodide."""
