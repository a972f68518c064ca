@echo off
rem The warpscope command: the app's own binary, run as Node.js.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\Warpscope.exe" "%~dp0..\resources\app.asar\cli.cjs" %*
