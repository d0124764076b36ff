@echo off
rem The command line of the packaged app, on the Node inside Electron. Add this folder to your PATH.
setlocal
if "%~1"=="open" (
  set ELECTRON_RUN_AS_NODE=
  start "" "%~dp0..\Relata.exe" %2
  exit /b
)
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\Relata.exe" "%~dp0..\resources\app.asar\out\main\cli.js" %*
