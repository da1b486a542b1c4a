@echo off
rem Double-click this to start Foldwar. Any arguments go to `foldwar serve`.
setlocal
title Foldwar
rem Unlike cd, pushd can enter a folder on the school's server.
pushd "%~dp0"
if exist python\python.exe goto own_python
set SET_UP=foldwar\install\set_up.py
if not exist %SET_UP% goto still_zipped

set PYTHON=
if exist .venv\ready-run call :try .venv\Scripts\python.exe
for %%v in (3.13 3.14 3.12 3.11 3) do call :try py -%%v
call :try python
call :try python3
for %%v in (313 314 312 311 315) do call :try "%LocalAppData%\Programs\Python\Python%%v\python.exe"
if not defined PYTHON goto no_python
%PYTHON% %SET_UP%
if errorlevel 1 goto stop
.venv\Scripts\python.exe -m foldwar serve --reuse %*
if errorlevel 1 goto stop
exit /b 0

rem The folder that `make windows` builds has a Python of its own, but may not hold Microsoft's runtime.
:own_python
for %%f in (vcruntime140.dll vcruntime140_1.dll) do (
  if not exist "%SystemRoot%\System32\%%f" if not exist python\%%f goto no_runtime
)
echo Starting Foldwar...
python\python.exe -I -m foldwar serve --reuse %*
if errorlevel 1 goto stop
exit /b 0

:try
if defined PYTHON exit /b
%* %SET_UP% --check <nul >nul 2>nul
if "%errorlevel%"=="0" set PYTHON=%*
exit /b

:still_zipped
echo Foldwar must be unpacked first. Right-click the ZIP file and choose "Extract All".
echo Then double-click "Start on Windows" in the new folder.
goto stop

:no_python
echo Foldwar needs 64-bit Python 3.11 or later, which is free.
echo Get it from https://www.python.org/downloads/windows/ and open the installer.
echo Then start Foldwar again.
goto stop

:no_runtime
echo This computer lacks Microsoft's free "Visual C++ Redistributable", which Foldwar needs.
echo Ask whoever looks after it to install https://aka.ms/vs/17/release/vc_redist.x64.exe
echo Then start Foldwar again.

:stop
pause
exit /b 1
