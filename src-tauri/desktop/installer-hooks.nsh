; Tauri's installer includes this file.

; An update runs the uninstaller too, and so does a newer installer. Windows itself runs it from a
; temporary copy, while an installer runs it in place.
!macro NSIS_HOOK_PREUNINSTALL
  ${If} $UpdateMode <> 1
  ${AndIf} $EXEDIR != $INSTDIR
    nsExec::ExecToLog '"$INSTDIR\alpha-mcp.exe" remove'
    Pop $0
  ${EndIf}
!macroend
