name: "1-2-K Game"
uuid: 882ab34d-2adc-553c-a46f-a5a8614ee37a
