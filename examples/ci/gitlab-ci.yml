remit:
  stage: test # An earlier job has left the logs in runs/, as its artifacts.
  image: python:3.13
  before_script:
    - pip install "git+$REMIT_REPOSITORY@$REMIT_COMMIT"
  script:
    - remit check runs/ --output remit.xml --output remit.html
  artifacts:
    when: always
    access: developer
    expire_in: 1 week
    paths: [remit.html]
    reports:
      junit: remit.xml
