; The Windows installer. It is for one user, and asks for no administrator.
; Campaigns are in another folder, and it deletes only the files that it wrote.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh

!define NAME "Vehicle Combat Tracker"
!define WINDOW "$INSTDIR\vehicle-tracker-window.exe"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\vehicle-tracker"
!define CLASSES "Software\Classes"

Name "${NAME}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
BrandingText "${NAME} ${VERSION}"

!define MUI_ICON "${WORK}/tracker.ico"
!define MUI_UNICON "${WORK}/tracker.ico"
!define MUI_WELCOMEPAGE_TITLE "${NAME} ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Farewell)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; The language of Windows picks one of these.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French
LangString Welcome ${LANG_ENGLISH} "This installs version ${VERSION} for you alone, in place of any other.$\n$\nYour campaigns are not touched."
LangString Welcome ${LANG_FRENCH} "La version ${VERSION} sera installée pour vous seul, à la place de toute autre.$\n$\nVos campagnes restent intactes."
LangString Farewell ${LANG_ENGLISH} "This removes the program. Your campaigns and their backups are kept."
LangString Farewell ${LANG_FRENCH} "Le programme sera supprimé. Vos campagnes et leurs sauvegardes sont conservées."
LangString Running ${LANG_ENGLISH} "${NAME} is open. Close it, then try again."
LangString Running ${LANG_FRENCH} "${NAME} est ouvert. Fermez-le, puis réessayez."
LangString Game ${LANG_ENGLISH} "${NAME} game"
LangString Game ${LANG_FRENCH} "Jeu pour ${NAME}"
LangString Campaign ${LANG_ENGLISH} "${NAME} campaign"
LangString Campaign ${LANG_FRENCH} "Campagne de ${NAME}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "${NAME}"
VIAddVersionKey /LANG=0 FileDescription "${NAME}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

; Windows lets nobody open a running program for writing. A silent run ends with status 2.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro WaitForTheProgram
  !insertmacro WaitUntilClosed "${WINDOW}"
  !insertmacro WaitUntilClosed "$INSTDIR\vehicle-tracker.exe"
!macroend

!macro OfferToOpen SUFFIX KIND TITLE
  WriteRegStr HKCU "${CLASSES}\${KIND}" "" "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open" FriendlyAppName "${NAME}"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"${WINDOW}" "%1"'
  WriteRegStr HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${KIND}" ""
!macroend

Section
  !insertmacro WaitForTheProgram
  ; The old version's uninstaller knows its files. With _?=, it runs in place and can be waited for.
  ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}

  SetOutPath "$INSTDIR"
  File /r "${WORK}/vehicle-tracker/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath "$DOCUMENTS" ; where the program starts, so that nobody is led to save among its files
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${WINDOW}"

  ; Other programs use .sqlite too, so that one is only listed under Open with.
  !insertmacro OfferToOpen .sqlite VehicleTracker.Campaign "$(Campaign)"
  !insertmacro OfferToOpen .vctgame VehicleTracker.Game "$(Game)"
  WriteRegStr HKCU "${CLASSES}\.vctgame" "" VehicleTracker.Game
  System::Call "shell32::SHChangeNotify(i 0x8000000, i 0, p 0, p 0)" ; the associations have changed

  WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro WaitForTheProgram
  !include "${WORK}/files.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  DeleteRegValue HKCU "${CLASSES}\.sqlite\OpenWithProgids" VehicleTracker.Campaign
  DeleteRegKey HKCU "${CLASSES}\.vctgame"
  DeleteRegKey HKCU "${CLASSES}\VehicleTracker.Campaign"
  DeleteRegKey HKCU "${CLASSES}\VehicleTracker.Game"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
