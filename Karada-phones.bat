@echo off
rem As Karada.bat, but phones on the same network can join by the QR code.
call "%~dp0Karada.bat" --host 0.0.0.0
