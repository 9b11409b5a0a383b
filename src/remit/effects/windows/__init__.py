"""PowerShell and cmd.exe. Each script is translated to Bash, so that one table of programs serves every shell."""
