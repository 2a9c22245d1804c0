@echo off
rem Double-click to set Karada up and open its page. Arguments go to "karada serve".
cd /d "%~dp0"
set "PYTHON=py -3"
%PYTHON% -c "" >nul 2>nul || set "PYTHON=python"
%PYTHON% -c "" >nul 2>nul || (
  echo Python 3.11 or later is needed: https://www.python.org/downloads/
  start "" "https://www.python.org/downloads/"
  pause
  exit /b 1
)
%PYTHON% start.py serve --open %*
if errorlevel 1 pause
