"""The players' phones: a server and a front end on the controller, loaded only when they are turned on."""
